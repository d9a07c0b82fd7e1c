"""The offline pipeline builds the SCOWL extract, lists, matrices, trees and opener tables."""
