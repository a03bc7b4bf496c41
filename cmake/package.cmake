# What is installed beside the programs, and the Debian package of it all.
include(GNUInstallDirs)

set(companions ${CMAKE_BINARY_DIR}/companions)
add_custom_command(
  OUTPUT ${companions}/fermata.1.gz ${companions}/fermata.bash ${companions}/_fermata
         ${companions}/fermata-window.1.gz ${companions}/copyright
  COMMAND node ${scripts}/companions.mjs $<TARGET_FILE:fermata> ${companions}
  DEPENDS fermata ${scripts}/companions.mjs ${scripts}/manual.mjs ${scripts}/completions.mjs
  COMMENT "Writing the manual page and the completions")
add_custom_target(fermata-companions ALL DEPENDS ${companions}/copyright)

install(FILES ${companions}/fermata.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(TARGET fermata-window)
  install(FILES ${companions}/fermata-window.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES ${companions}/fermata.bash RENAME fermata
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Under /usr, Debian's zsh looks in a folder of its own. The prefix is known only when installing.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()]])
install(FILES ${companions}/_fermata DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder})
install(FILES ${companions}/copyright README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Fermata authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "viewer and analyser for low-level performance traces")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Opens CPU pipeline traces, timelines, stall profiles and compiler graphs, in
a window, in a browser or on the command line, and records NVTX calls.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
# dpkg-shlibdeps finds the libraries. It cannot see the font of figures, or what draws the icon.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
if(TARGET fermata-window)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", librsvg2-common")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "xdg-utils, bash-completion")
include(CPack)
