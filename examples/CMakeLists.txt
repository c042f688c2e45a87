add_executable(swing swing.cpp)
tendril_configure(swing)
target_link_libraries(swing PRIVATE tendril::sim)
add_test(NAME examples.swing COMMAND swing ${PROJECT_SOURCE_DIR}/scenes/demo.yaml swing.png)
