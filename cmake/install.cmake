# `cmake --install`, and two Debian packages from `cpack`: the command, and the libraries.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tendril)
install(TARGETS tendril_support tendril_system tendril_canvas tendril_renderer tendril_codecs
        tendril_raster tendril_physics tendril_sim_core tendril_sim tendril_compare tendril_box2d
        tendril_clipper EXPORT tendril ARCHIVE COMPONENT libraries INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS tendril_runtime EXPORT tendril LIBRARY COMPONENT libraries
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY support/include/ raster/include/ sim/include/ runtime/include/ golden/include/
        TYPE INCLUDE COMPONENT libraries)
install(FILES runtime/love/tendril.lua DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/tendril
        COMPONENT libraries)
install(EXPORT tendril FILE tendril-targets.cmake NAMESPACE tendril::
        DESTINATION ${package_dir} COMPONENT libraries)
configure_file(cmake/tendril-config.cmake.in package/tendril-config.cmake @ONLY)
write_basic_package_version_file(package/tendril-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir} COMPONENT libraries)

# One file, as slim Debian images drop every other document. It ends with the licences of what is
# compiled in, as the machine that builds has them.
set(licences LICENSE NOTICES.md ${PROJECT_BINARY_DIR}/box2d-2.4.1/LICENSE)
list(APPEND licences ${PROJECT_BINARY_DIR}/dejavu-2.37/usr/share/doc/fonts-dejavu-core/copyright)
foreach(package libcli11-dev libfmt-dev libhwy-dev nlohmann-json3-dev)
  list(APPEND licences /usr/share/doc/${package}/copyright)
endforeach()
set(copyright "")
foreach(file IN LISTS licences)
  cmake_path(ABSOLUTE_PATH file)
  if(EXISTS ${file})
    file(READ ${file} text)
    string(APPEND copyright "${text}\n----\n\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endif()
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${copyright}")
install(FILES ${PROJECT_BINARY_DIR}/copyright
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libtendril-dev COMPONENT libraries)

if(TENDRIL_PROGRAM)
  install(TARGETS tendril RUNTIME COMPONENT program)
  install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC COMPONENT program)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tendril authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME tendril)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The tendril command, with its gallery and its page.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libtendril-dev)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARIES_DESCRIPTION "Static libraries, the runtime for games, headers and a CMake package.")
# What tendril-config.cmake looks for.
set(needs pkg-config libdeflate-dev libexpat1-dev libfmt-dev libfreetype-dev libfribidi-dev
          libharfbuzz-dev libhwy-dev
          libjpeg-dev liblcms2-dev libpng-dev libxxhash-dev libyaml-cpp-dev zlib1g-dev)
list(JOIN needs ", " CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS)

include(CPack)
