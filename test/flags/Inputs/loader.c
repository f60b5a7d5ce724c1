#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
  void *library = count == 2 ? dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL) : NULL;
  void (*show_kernels)(void) = library ? (void (*)(void))dlsym(library, "show_kernels") : NULL;
  if (!show_kernels) {
    puts(dlerror());
    return 1;
  }
  show_kernels();
}
