tendril_tests(support tendril::support)
