"""The live course as static files, which run in a browser: building them, and serving them."""
