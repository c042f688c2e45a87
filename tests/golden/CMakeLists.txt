tendril_tests(golden tendril::golden)
