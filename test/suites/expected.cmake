# The interface that returns its errors. Its unit tests are among the library's.
script_suite(expected_header expected_header)
