tendril_tests(sim tendril::authoring)
