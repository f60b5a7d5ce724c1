// Finds every build in the process through its ELF note. Symbols could not do that: a library
// opened with dlopen sees the program's only if that was linked with -rdynamic.
#include "settings/libc.h"
#include "settings/settings.h"

typedef struct {
  void (*visit)(const fpn_build *build, void *context);
  void *context;
} visitor;

typedef struct {
  uint32_t owner_size, content_size, type;
  char owner[];
} note_header;

static uintptr_t padded(uintptr_t address, uintptr_t alignment) {
  return (address + alignment - 1) & -alignment;
}

// NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as integers
static void visit_notes(uintptr_t next, uintptr_t end, uintptr_t alignment, const visitor *caller) {
  while (next + sizeof(note_header) <= end) {
    const note_header *header = (const note_header *)next;
    const uintptr_t content = padded((uintptr_t)header->owner + header->owner_size, alignment);
    next = padded(content + header->content_size, alignment);
    if (header->type != FPN_NOTE_TYPE || header->owner_size != sizeof FPN_NOTE_OWNER ||
        strcmp(header->owner, FPN_NOTE_OWNER) != 0)
      continue;
    const fpn_note *note = (const fpn_note *)content;
    const fpn_build build = {note->compiled, note->flags,
                             (fpn_settings *)(content + note->settings)};
    caller->visit(&build, caller->context);
  }
}
// NOLINTEND(performance-no-int-to-ptr)

static int visit_image(const elf_image *image, size_t size, void *caller) {
  (void)size;
  enum { NOTE_SEGMENT = 4 };
  for (const elf_segment *segment = image->segments;
       segment < image->segments + image->segment_count; segment++)
    if (segment->type == NOTE_SEGMENT) {
      const uintptr_t start = image->base + segment->address;
      visit_notes(start, start + segment->memory_size, segment->alignment == 8 ? 8 : 4, caller);
    }
  return 0;
}

void fpn_visit_builds(void (*visit)(const fpn_build *build, void *context), void *context) {
  visitor caller = {visit, context};
  dl_iterate_phdr(visit_image, &caller);
}
