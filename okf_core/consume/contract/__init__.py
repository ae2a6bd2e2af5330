"""What payloads and skills promise, and the checks of `okf check` on them."""
