tendril_tests(support tendril::system)
