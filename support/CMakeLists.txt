find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
if(NOT TENDRIL_RUNTIME_ONLY)
  pkg_check_modules(tendril_xxhash REQUIRED IMPORTED_TARGET libxxhash)
endif()

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
tendril_module(support ${sources})
target_link_libraries(tendril_support PRIVATE fmt::fmt PkgConfig::tendril_xxhash
                                              $<BUILD_INTERFACE:Boost::headers>)
set_source_files_properties(src/version.cpp PROPERTIES COMPILE_DEFINITIONS
                                                       TENDRIL_VERSION="${PROJECT_VERSION}")

if(TENDRIL_RUNTIME_ONLY)
  return()
endif()

# Files, signals and threads, which a game that only steps and records a scene does without.
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS src/system/*.cpp)
tendril_module(system ${sources})
# The runtime takes these two, and must not get the files with them.
set_source_files_properties(src/system/cpu_quota.cpp src/system/thread_pool.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(tendril_system PUBLIC tendril::support PRIVATE fmt::fmt Threads::Threads)
