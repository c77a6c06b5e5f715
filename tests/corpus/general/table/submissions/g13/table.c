#include <stdlib.h>
#include <string.h>
#include "table.h"

// buckets hold trees (reused from my lab 6)
// deleting from a tree is hard so I just switch the node off

typedef struct tree {
  char *word;
  int val;
  bool on;
  struct tree *left, *right;
} tree;

struct Table {
  tree **roots;
  size_t nroots;
  size_t active;
};

size_t myhash(const char *w) {
  size_t v = 0;
  for (int i = 0; w[i]; i++) v = v * 26 + (w[i] - 'a' + 1);
  return v;
}

tree **walk(const Table *table, const char *w) {
  tree **at = &table->roots[myhash(w) % table->nroots];
  while (*at != NULL) {
    int c = strcmp(w, (*at)->word);
    if (c == 0) break;
    if (c < 0) at = &(*at)->left;
    else at = &(*at)->right;
  }
  return at;
}

void chop(tree *t) {
  if (t != NULL) {
    chop(t->left);
    chop(t->right);
    free(t->word);
    free(t);
  }
}

Table *table_new(size_t buckets) {
  Table *table = calloc(1, sizeof(Table));
  table->roots = calloc(buckets, sizeof(tree *));
  table->nroots = buckets;
  return table;
}

void table_put(Table *table, const char *key, int value) {
  tree **at = walk(table, key);
  if (*at == NULL) {
    *at = calloc(1, sizeof(tree));
    (*at)->word = calloc(strlen(key) + 1, sizeof(char));
    strcat((*at)->word, key);
  }
  if (!(*at)->on) table->active++;
  (*at)->on = true;
  (*at)->val = value;
}

bool table_get(const Table *table, const char *key, int *found) {
  tree *t = *walk(table, key);
  if (t != NULL && t->on) {
    *found = t->val;
    return true;
  } else {
    return false;
  }
}

bool table_remove(Table *table, const char *key) {
  tree *t = *walk(table, key);
  if (t != NULL && t->on) {
    t->on = false;
    table->active--;
    return true;
  } else {
    return false;
  }
}

size_t table_size(const Table *table) {
  return table->active;
}

void table_free(Table *table) {
  for (size_t i = 0; i < table->nroots; i++) chop(table->roots[i]);
  free(table->roots);
  free(table);
}
