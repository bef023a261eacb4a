from genuslab.cli import main

main()
