from guesstree.cli import main

main()
