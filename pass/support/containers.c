#include "support/containers.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void *checked(void *memory) {
  if (!memory) {
    (void)fputs("fpnarrow: out of memory\n", stderr);
    abort();
  }
  return memory;
}

void list_add(List *list, void *item) {
  if (list->count == list->capacity) {
    list->capacity = list->capacity ? 2 * list->capacity : 16;
    // NOLINTNEXTLINE(bugprone-suspicious-realloc-usage): checked does not return on failure
    list->items = (void **)checked(realloc((void *)list->items, list->capacity * sizeof item));
  }
  list->items[list->count++] = item;
}

void *list_pop(List *list) {
  return list->count ? list->items[--list->count] : NULL;
}

void list_free(List *list) {
  free((void *)list->items);
  *list = (List){0};
}

struct MapEntry {
  const void *key, *subkey;
  void *value;
};

static struct MapEntry *find(const Map *map, const void *key, const void *subkey) {
  const uint64_t golden = 0x9e3779b97f4a7c15;
  for (size_t at = ((uintptr_t)key + (uintptr_t)subkey * 31) * golden >> 32;; at++) {
    struct MapEntry *entry = &map->entries[at & (map->capacity - 1)];
    if (!entry->key || (entry->key == key && entry->subkey == subkey))
      return entry;
  }
}

static void grow(Map *map) {
  Map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 64};
  larger.entries = checked(calloc(larger.capacity, sizeof *larger.entries));
  for (size_t i = 0; i < map->capacity; i++)
    if (map->entries[i].key)
      *find(&larger, map->entries[i].key, map->entries[i].subkey) = map->entries[i];
  free(map->entries);
  *map = larger;
}

void *map_get2(const Map *map, const void *key, const void *subkey) {
  return map->capacity ? find(map, key, subkey)->value : NULL;
}

void map_put2(Map *map, const void *key, const void *subkey, void *value) {
  if (2 * map->count >= map->capacity)
    grow(map);
  struct MapEntry *entry = find(map, key, subkey);
  map->count += !entry->key;
  *entry = (struct MapEntry){key, subkey, value};
}

void map_free(Map *map) {
  free(map->entries);
  *map = (Map){0};
}
