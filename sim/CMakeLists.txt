find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/physics_libraries.cmake)

# What reads scene files and all that they name. The rest can do without it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
set(reading "/src/(files/|assets/(svg/|font)|document/.*yaml|load/(load_scene|overrides|expand|parts|copies|drawn_paths|values))")
set(readers ${sources})
list(FILTER readers INCLUDE REGEX ${reading})
list(FILTER sources EXCLUDE REGEX ${reading})

# Builds a world from a pack, steps it and records it on a Canvas.
tendril_module(sim_core ${sources})
file(GLOB drawings CONFIGURE_DEPENDS src/kinds/hydra/drawings/*.txt)
tendril_embed(tendril_sim_core hydra_drawings ${CMAKE_CURRENT_SOURCE_DIR} ${drawings})
target_link_libraries(
  tendril_sim_core
  PUBLIC tendril::canvas
  PRIVATE fmt::fmt tendril_box2d tendril_clipper $<BUILD_INTERFACE:Boost::headers>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(TENDRIL_RUNTIME_ONLY)
  return()
endif()

# The same, with scene files and the renderer.
find_package(EXPAT REQUIRED)
find_package(Freetype REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tendril_shaping REQUIRED IMPORTED_TARGET GLOBAL harfbuzz fribidi)
find_package(yaml-cpp REQUIRED)
find_file(TENDRIL_FONT DejaVuSans-Bold.ttf REQUIRED PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
          DOC "The face that scenes' text is set in")
tendril_module(sim ${readers})
cmake_path(GET TENDRIL_FONT PARENT_PATH font_dir)
tendril_embed(tendril_sim built_in_fonts ${font_dir} ${TENDRIL_FONT})
target_link_libraries(
  tendril_sim
  PUBLIC tendril::sim_core tendril::raster
  PRIVATE tendril::system fmt::fmt yaml-cpp Freetype::Freetype PkgConfig::tendril_shaping EXPAT::EXPAT
          $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
