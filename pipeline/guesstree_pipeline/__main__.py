from guesstree_pipeline.cli import main

main()
