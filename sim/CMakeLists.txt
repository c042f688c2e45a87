find_package(Boost 1.81 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(Freetype REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_file(TENDRIL_FONT DejaVuSans-Bold.ttf REQUIRED PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
          DOC "The face that scenes' text is set in")
include(${PROJECT_SOURCE_DIR}/cmake/physics_libraries.cmake)

# Builds a world from memory, steps it and records it on a Canvas.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/files/[^/]*$")
tendril_module(sim_core ${sources})
cmake_path(GET TENDRIL_FONT PARENT_PATH font_dir)
tendril_embed(tendril_sim_core built_in_fonts ${font_dir} ${TENDRIL_FONT})
file(GLOB drawings CONFIGURE_DEPENDS src/kinds/hydra/drawings/*.txt)
tendril_embed(tendril_sim_core hydra_drawings ${CMAKE_CURRENT_SOURCE_DIR} ${drawings})
target_link_libraries(
  tendril_sim_core
  PUBLIC tendril::canvas
  PRIVATE fmt::fmt tendril_box2d yaml-cpp Freetype::Freetype tendril_clipper EXPAT::EXPAT
          $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The same, with scene files and the renderer.
file(GLOB sources CONFIGURE_DEPENDS src/files/*.cpp)
tendril_module(sim ${sources})
target_link_libraries(tendril_sim PUBLIC tendril::sim_core tendril::raster PRIVATE tendril::system)
