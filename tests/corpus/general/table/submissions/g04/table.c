#include "table.h"
#include <stdlib.h>
#include <string.h>

struct Item
{
	char *key;
	int value;
	struct Item *next;
};

struct Table
{
	struct Item **heads;
	size_t numBuckets;
	size_t numItems;
};

//which bucket
static size_t indexFor(const Table *table, const char *key)
{
	unsigned int h = 0;
	size_t i;
	for (i = 0; i < strlen(key); i++)
	{
		h = h * 7 + key[i];
	}
	return h % table->numBuckets;
}

static struct Item *search(const Table *table, const char *key)
{
	struct Item *current = table->heads[indexFor(table, key)];
	while (current != NULL && strcmp(current->key, key) != 0)
	{
		current = current->next;
	}
	return current;
}

Table *table_new(size_t buckets)
{
	Table *table = malloc(sizeof(Table));
	table->heads = calloc(buckets, sizeof(struct Item *));
	table->numBuckets = buckets;
	table->numItems = 0;
	return table;
}

void table_put(Table *table, const char *key, int value)
{
	struct Item *item = search(table, key);
	if (item == NULL)
	{
		size_t index = indexFor(table, key);
		item = malloc(sizeof(struct Item));
		item->key = calloc(strlen(key) + 1, 1);
		strcpy(item->key, key);
		item->next = table->heads[index];
		table->heads[index] = item;
		table->numItems += 1;
	}
	item->value = value;
}

bool table_get(const Table *table, const char *key, int *found)
{
	struct Item *item = search(table, key);
	if (item == NULL)
		return false;
	*found = item->value;
	return true;
}

bool table_remove(Table *table, const char *key)
{
	struct Item *target = search(table, key);
	size_t index = indexFor(table, key);
	if (target == NULL)
		return false;

	if (table->heads[index] == target)
	{
		//case 1: first in the bucket
		table->heads[index] = NULL;
	}
	else
	{
		//case 2: somewhere else
		struct Item *before = table->heads[index];
		while (before->next != target)
			before = before->next;
		before->next = target->next;
	}
	free(target->key);
	free(target);
	table->numItems -= 1;
	return true;
}

size_t table_size(const Table *table)
{
	return table->numItems;
}

void table_free(Table *table)
{
	size_t b;
	for (b = 0; b < table->numBuckets; b++)
	{
		struct Item *current = table->heads[b];
		while (current != NULL)
		{
			struct Item *temp = current;
			current = current->next;
			free(temp->key);
			free(temp);
		}
	}
	free(table->heads);
	free(table);
}
