tendril_tests(sim tendril::sim)
