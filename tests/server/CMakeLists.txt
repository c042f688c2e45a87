tendril_tests(server tendril::server)
