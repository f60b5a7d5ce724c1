// A list and a hash map of pointers. Both start as {0}, and never hold NULL.
#ifndef FPN_CONTAINERS_H
#define FPN_CONTAINERS_H

#include <stdbool.h>
#include <stddef.h>

// Ends the compiler if an allocation failed, as LLVM itself does.
void *checked(void *memory);

typedef struct {
  void **items;
  size_t count, capacity, cursor;
} List;

void list_add(List *list, void *item);
// NULL if it is empty.
void *list_pop(List *list);
void list_free(List *list);
#define LOCAL_LIST __attribute__((cleanup(list_free))) List

static inline void *list_visit(List *list, size_t index) {
  list->cursor = index;
  return index < list->count ? list->items[index] : NULL;
}

// Also visits what is added meanwhile. One list allows one such loop at a time.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments make a declaration
#define FOR_EACH(Item, item, list) \
  for (Item item = list_visit(list, 0); item; item = list_visit(list, (list)->cursor + 1))
// NOLINTEND(bugprone-macro-parentheses)

// A key is two pointers, of which the second may be NULL.
typedef struct {
  struct MapEntry *entries;
  size_t count, capacity;
} Map;

void *map_get2(const Map *map, const void *key, const void *subkey);
// A NULL value removes the key.
void map_put2(Map *map, const void *key, const void *subkey, void *value);
void map_free(Map *map);
#define LOCAL_MAP __attribute__((cleanup(map_free))) Map

static inline void *map_get(const Map *map, const void *key) {
  return map_get2(map, key, NULL);
}

static inline void map_put(Map *map, const void *key, void *value) {
  map_put2(map, key, NULL, value);
}

// For a map used as a set. Returns whether the item is new.
static inline bool set_add(Map *set, void *item) {
  if (map_get(set, item))
    return false;
  map_put(set, item, item);
  return true;
}

#endif
