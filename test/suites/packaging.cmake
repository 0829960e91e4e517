# What is built, exported and installed.
script_suite(symbols symbols)
script_suite(installed installed)
script_suite(full.consumers consumers)
