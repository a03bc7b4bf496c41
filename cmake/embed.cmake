# Writes the files in FOLDER as the C source OUTPUT, for src/server/assets.h.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(arrays "")
set(entries "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "file_${name}" array)
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND entries "    {\"${name}\", ${array}, sizeof ${array}},\n")
endforeach()
file(WRITE ${OUTPUT}
     "#include \"server/assets.h\"\n${arrays}const Asset assets[] = {\n${entries}};\n"
     "const size_t asset_count = sizeof assets / sizeof assets[0];\n")
