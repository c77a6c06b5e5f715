#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "table.h"

typedef struct node {
  char* key;
  int val;
  struct node* next;
} node;

struct Table {
  int n;
  int count;
  node** arr;
};

int hash(const char* key, int n) {
  int sum = 0;
  for (int i = 0; key[i] != '\0'; i++) sum += (unsigned char) key[i];
  return sum % n;
}

Table* table_new(size_t buckets) {
  Table* t = (Table*) malloc(sizeof(Table));
  t->n = buckets;
  t->count = 0;
  t->arr = (node**) malloc(buckets * sizeof(node*));
  for (int i = 0; i < t->n; i++) t->arr[i] = NULL;
  return t;
}

void table_put(Table* table, const char* key, int value) {
  int h = hash(key, table->n);
  for (node* p = table->arr[h]; p != NULL; p = p->next) {
    if (strcmp(p->key, key) == 0) {
      p->val = value;
      return;
    }
  }
  // new one goes at the front
  node* nn = (node*) malloc(sizeof(node));
  nn->key = (char*) malloc(strlen(key) * sizeof(char));
  strcpy(nn->key, key);
  nn->val = value;
  nn->next = table->arr[h];
  table->arr[h] = nn;
  table->count++;
}

bool table_get(const Table* table, const char* key, int* found) {
  for (node* p = table->arr[hash(key, table->n)]; p != NULL; p = p->next) {
    if (strcmp(p->key, key) == 0) {
      *found = p->val;
      return true;
    }
  }
  return false;
}

bool table_remove(Table* table, const char* key) {
  int h = hash(key, table->n);
  node* prev = NULL;
  for (node* p = table->arr[h]; p != NULL; prev = p, p = p->next) {
    if (strcmp(p->key, key) == 0) {
      if (prev == NULL) table->arr[h] = p->next;
      else prev->next = p->next;
      free(p->key);
      free(p);
      table->count--;
      return true;
    }
  }
  return false;
}

size_t table_size(const Table* table) {
  return table->count;
}

void table_free(Table* table) {
  for (int i = 0; i < table->n; i++) {
    while (table->arr[i] != NULL) {
      node* first = table->arr[i];
      table->arr[i] = first->next;
      free(first->key);
      free(first);
    }
  }
  free(table->arr);
  free(table);
}
