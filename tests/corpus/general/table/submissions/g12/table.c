#include "table.h"

#include <stdlib.h>
#include <string.h>

struct kv {
    char * key;
    int value;
    struct kv * next;
};

struct chain {
    struct kv * head;
    size_t len;
};

struct Table {
    struct chain * chains;
    size_t how_many;
};

// Picks the chain from the last letter.
static struct chain * chain_for ( const Table * table, const char * key ) {
    size_t n = strlen( key );
    size_t letter = n == 0 ? 0 : (size_t) key[n - 1];
    return &table->chains[letter % table->how_many];
}

// Makes an empty table.
Table * table_new ( size_t buckets ) {
    Table * table = malloc( sizeof( Table ) );
    table->how_many = buckets;
    table->chains = calloc( buckets, sizeof( struct chain ) );
    return table;
}

// Adds or updates.
void table_put ( Table * table, const char * key, int value ) {
    struct chain * c = chain_for( table, key );
    struct kv * it = c->head;
    while ( it && strcmp( it->key, key ) ) it = it->next;
    if ( !it ) {
        it = malloc( sizeof( struct kv ) );
        it->key = malloc( strlen( key ) + 1 );
        strcpy( it->key, key );
        it->next = c->head;
        c->head = it;
        c->len++;
    }
    it->value = value;
}

// Looks a key up.
bool table_get ( const Table * table, const char * key, int * found ) {
    struct kv * it = chain_for( table, key )->head;
    while ( it && strcmp( it->key, key ) ) it = it->next;
    if ( it ) *found = it->value;
    return it ? true : false;
}

// Deletes a key.
bool table_remove ( Table * table, const char * key ) {
    struct chain * c = chain_for( table, key );
    for ( struct kv ** pp = &c->head; *pp; pp = &( *pp )->next ) {
        if ( strcmp( ( *pp )->key, key ) == 0 ) {
            struct kv * old = *pp;
            *pp = old->next;
            free( old->key );
            free( old );
            c->len--;
            return true;
        }
    }
    return false;
}

// Adds up the chains.
size_t table_size ( const Table * table ) {
    size_t sum = 0;
    for ( size_t i = 0; i < table->how_many; i++ ) sum += table->chains[i].len;
    return sum;
}

// Gives all memory back.
void table_free ( Table * table ) {
    for ( size_t i = 0; i < table->how_many; i++ ) {
        for ( struct kv * it = table->chains[i].head; it != NULL; it = it->next ) {
            free( it->key );
            free( it );
        }
    }
    free( table->chains );
    free( table );
}
