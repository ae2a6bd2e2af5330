import sys

from okf_core.cli import main

sys.exit(main())
