"""`python -m touchline.tools` is the `touchline` command, wherever scripts are installed."""

from touchline.tools.cli import main

if __name__ == "__main__":
    main()
