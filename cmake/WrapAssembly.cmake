# cmake -DINPUT=x.s -DOUTPUT=y.s -P WrapAssembly.cmake
# Makes llc's output fit to stand inside any other file's assembly. The linker keeps one copy of it.
# Its symbols end in a hash of the text, so that they clash with no other form of the same routines.
file(READ ${INPUT} text)
string(SHA1 hash "${text}")
string(SUBSTRING ${hash} 0 12 hash)
set(group __fpn_precompiled.${hash})
set(code ".text.${group},\"axG\",@progbits,${group},comdat")

# The notes at both ends speak for a whole object file.
string(FIND "${text}" "\t.text\n" start)
string(SUBSTRING "${text}" ${start} -1 text)
string(REGEX REPLACE "\t\\.(file|ident|section\t\"\\.note)[^\n]*\n" "" text "${text}")
string(REGEX REPLACE "\t\\.(text|section\t\\.text)[^\n]*" "\t.section ${code}" text "${text}")
string(REGEX REPLACE "\t\\.section\t\\.rodata[^\n]*"
       "\t.section .rodata.${group},\"aG\",@progbits,${group},comdat" text "${text}")
string(REPLACE ".globl" ".weak" text "${text}")
string(REPLACE ".L" ".L${hash}" text "${text}")
string(REPLACE "__unnamed_" "${group}." text "${text}")
string(REGEX REPLACE "([-\t\n (])(fpn_[a-z_]+)" "\\1__\\2.${hash}" text "${text}")
string(REPLACE "__fpn_own_settings.${hash}" "__fpn_own_settings" text "${text}")
file(WRITE ${OUTPUT} ".ifndef .L${hash}\n.set .L${hash}, 1\n.att_syntax\n.pushsection ${code}\n"
     "${text}.popsection\n.endif\n")
