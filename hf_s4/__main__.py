from hf_s4.cli.main import main

main()
