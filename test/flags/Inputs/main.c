void show_kernels(void);

int main(void) {
  show_kernels();
}
