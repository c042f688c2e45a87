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

# Apart, because a step spends its time here and it is worth optimising fully.
file(GLOB_RECURSE moving CONFIGURE_DEPENDS src/geometry/*.cpp src/physics/*.cpp)
list(REMOVE_ITEM sources ${moving})
tendril_module(physics ${moving})
target_link_libraries(
  tendril_physics
  PUBLIC tendril::canvas
  PRIVATE fmt::fmt tendril_box2d tendril_clipper $<BUILD_INTERFACE:Boost::headers>)

# Builds a world from a pack, steps it and records it on a Canvas.
tendril_module(sim_core ${sources})
file(GLOB drawings CONFIGURE_DEPENDS src/kinds/hydra/drawings/*.txt)
tendril_embed(tendril_sim_core hydra_drawings ${CMAKE_CURRENT_SOURCE_DIR} ${drawings})
target_link_libraries(
  tendril_sim_core
  PUBLIC tendril::canvas
  PRIVATE tendril::physics fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(TENDRIL_RUNTIME_ONLY)
  return()
endif()

# The same, with scene files and the renderer.
find_package(EXPAT REQUIRED)
find_package(Freetype REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tendril_shaping REQUIRED IMPORTED_TARGET GLOBAL harfbuzz fribidi)
find_package(yaml-cpp REQUIRED)
# Systems have other versions of it, whose outlines would give other pictures.
set(font_package ${PROJECT_BINARY_DIR}/dejavu-2.37)
tendril_unpack(f/fonts-dejavu/fonts-dejavu-core_2.37-6_all.deb
               8892669e51aab4dc56682c8e39d8ddb7d70fad83c369344e1e240bf3ca22bb76
               ${font_package}.tar.xz data.tar.xz)
if(NOT EXISTS ${font_package})
  file(ARCHIVE_EXTRACT INPUT ${font_package}.tar.xz DESTINATION ${font_package}
       PATTERNS */DejaVuSans-Bold.ttf */copyright)
endif()
set(TENDRIL_FONT ${font_package}/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf CACHE INTERNAL "")
tendril_module(sim ${readers})
cmake_path(GET TENDRIL_FONT PARENT_PATH font_dir)
tendril_embed(tendril_sim built_in_fonts ${font_dir} ${TENDRIL_FONT})
target_link_libraries(
  tendril_sim
  PUBLIC tendril::sim_core tendril::raster
  PRIVATE tendril::system fmt::fmt yaml-cpp Freetype::Freetype PkgConfig::tendril_shaping EXPAT::EXPAT
          $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
