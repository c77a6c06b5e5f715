/*
 * table.c
 * The chains are sorted, so a search can stop early.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "table.h"

typedef struct word_s {
   char          *spelling;
   int            number;
   struct word_s *after;
} word_t;

struct Table {
   word_t **first;
   size_t   bucket_count;
   size_t   word_count;
};

static void *safe_malloc(size_t bytes) {
   void *p = malloc(bytes);
   if (p == NULL) {
      fprintf(stderr, "out of memory\n");
      exit(EXIT_FAILURE);
   }
   return p;
}

static size_t bucket_of(const Table *table, const char *key) {
   size_t total = 0, i;
   for (i = 0; key[i]; i++) total += (i + 1) * (size_t) key[i];
   return total % table->bucket_count;
}

/* Sets left and right to the neighbours. Returns true if right is the key. */
static bool locate(const Table *table, const char *key, word_t **left, word_t **right) {
   *left = NULL;
   *right = table->first[bucket_of(table, key)];
   while (*right != NULL && strcmp((*right)->spelling, key) < 0) {
      *left = *right;
      *right = (*right)->after;
   }
   return *right != NULL && strcmp((*right)->spelling, key) == 0;
}

Table *table_new(size_t buckets) {
   Table *table = safe_malloc(sizeof(Table));
   table->first = safe_malloc(buckets * sizeof(word_t *));
   table->bucket_count = buckets;
   table->word_count = 0;
   while (buckets > 0) table->first[--buckets] = NULL;
   return table;
}

void table_put(Table *table, const char *key, int value) {
   word_t *left, *right, *w;
   if (locate(table, key, &left, &right)) {
      right->number = value;
      return;
   }
   w = safe_malloc(sizeof(word_t));
   w->spelling = safe_malloc(strlen(key) + 1);
   strcpy(w->spelling, key);
   w->number = value;
   w->after = right;
   if (left == NULL) table->first[bucket_of(table, key)] = w;
   else              left->after = w;
   table->word_count++;
}

bool table_get(const Table *table, const char *key, int *found) {
   word_t *left, *right;
   bool there = locate(table, key, &left, &right);
   if (there == true) *found = right->number;
   return there;
}

bool table_remove(Table *table, const char *key) {
   word_t *left, *right;
   if (!locate(table, key, &left, &right)) return false;
   if (left == NULL) table->first[bucket_of(table, key)] = right->after;
   else              left->after = right->after;
   table->word_count--;
   free(right->spelling);
   free(right);
   return true;
}

size_t table_size(const Table *table) {
   return table->word_count;
}

void table_free(Table *table) {
   size_t b;
   if (table == NULL) return;
   for (b = 0; b < table->bucket_count; b++)
      while (table->first[b] != NULL)
         table_remove(table, table->first[b]->spelling);
   free(table->first);
   free(table);
}
