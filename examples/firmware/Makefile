# `make run` builds navigation.c for a Cortex-M4F and runs it under QEMU.
# Only the compiler and its format differ from an ordinary firmware build.
CC = fpnarrow-cc
FORMAT = float-float
CPU = -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard
CFLAGS = --target=thumbv7em-none-eabihf $(CPU) -fshort-enums -O2 -fpnarrow-format=$(FORMAT) \
         -fpnarrow-math=error -isystem /usr/lib/picolibc/arm-none-eabi/include
LDFLAGS = $(CPU) --specs=picolibc.specs --oslib=semihost --crt0=semihost -Wl,-z,noexecstack \
          -Wl,--defsym=__flash=0,--defsym=__flash_size=0x400000 \
          -Wl,--defsym=__ram=0x20000000,--defsym=__ram_size=0x400000

navigation.elf: navigation.o
	arm-none-eabi-gcc $(LDFLAGS) $^ -lm -o $@

# Always compiled, so that `make run FORMAT=float-float:fast` never runs an earlier format.
navigation.o: always

run: navigation.elf
	qemu-system-arm -M mps2-an386 -display none -monitor none -serial none \
	    -semihosting-config enable=on -kernel $<

.PHONY: run always
