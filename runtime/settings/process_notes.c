// Finds every build in the process through its ELF note. Symbols could not do that: a library
// opened with dlopen sees the program's only if that was linked with -rdynamic.
#include "settings/libc.h"
#include "settings/settings.h"

typedef struct {
  uint32_t type;
  void (*visit)(const fpn_note *note, void *context);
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
    if (header->type == caller->type && header->owner_size == sizeof FPN_NOTE_OWNER &&
        strcmp(header->owner, FPN_NOTE_OWNER) == 0)
      caller->visit((const fpn_note *)content, caller->context);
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

void fpn_visit_notes(uint32_t type, void (*visit)(const fpn_note *note, void *context),
                     void *context) {
  visitor caller = {type, visit, context};
  dl_iterate_phdr(visit_image, &caller);
}

typedef struct {
  void (*visit)(const fpn_build *build, void *context);
  void *context;
} build_visitor;

static void visit_build(const fpn_note *note, void *context) {
  const build_visitor *caller = context;
  caller->visit(&(fpn_build){note->compiled, note->flags, fpn_note_target(note)}, caller->context);
}

void fpn_visit_builds(void (*visit)(const fpn_build *build, void *context), void *context) {
  fpn_visit_notes(FPN_BUILD_NOTE, visit_build, &(build_visitor){visit, context});
}

static void take_follower(const fpn_note *note, void *found) {
  *(fpn_follower *)found = *(fpn_follower *)fpn_note_target(note);
}

fpn_follower fpn_find_follower(void) {
  fpn_follower found = NULL;
  fpn_visit_notes(FPN_UNIT_NOTE, take_follower, (void *)&found);
  return found;
}
