add_executable(swing swing.cpp)
tendril_configure(swing)
target_link_libraries(swing PRIVATE tendril::sim)
add_test(NAME examples.swing COMMAND swing ${PROJECT_SOURCE_DIR}/scenes/demo.yaml swing.png)

add_executable(draw draw.cpp)
tendril_configure(draw)
target_link_libraries(draw PRIVATE tendril::raster)
# The sky in the top left corner.
add_test(NAME examples.draw COMMAND sh -c "$<TARGET_FILE:draw> | od -An -tu1 -j15 -N3 | grep '21 *18 *56'")
