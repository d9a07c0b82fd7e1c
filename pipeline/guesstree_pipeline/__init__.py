"""The offline pipeline: SCOWL, lists, matrices, trees and opener tables."""
