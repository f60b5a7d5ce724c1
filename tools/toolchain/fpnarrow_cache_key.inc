/* A compiler cache sees only a wrapper's arguments and what it preprocesses. It hashes that text
   and each file named in its line markers, so these two make a changed plugin a cache miss. */
#pragma clang system_header
#line 1 __FPNARROW_PLUGIN_PATH
#line 1 __FPNARROW_PLUGIN_DIGEST
