// Lab 8 hash table
// status: done i think
#include<stdlib.h>
#include<string.h>
#include"table.h"

typedef struct Node{ char *k; int v; struct Node *nxt; }Node;
struct Table{ Node **list; int buckets; int size; };

int getHash(const char *k,int m){
    int h=0;
    while(*k){ h=(h*13+(unsigned char)*k)%m; k++; }
    return h;
}

Node *makeNode(const char *k,int v){
    Node *n=malloc(sizeof(Node));
    n->k=malloc(strlen(k)+1);
    strcpy(n->k,k);
    n->v=v; n->nxt=NULL;
    return n;
}

void killNode(Node *n){ free(n->k); free(n); }

Table *table_new(size_t buckets){
    Table *T=malloc(sizeof(Table));
    T->list=malloc(sizeof(Node*)*buckets);
    memset(T->list,0,sizeof(Node*)*buckets);
    T->buckets=buckets; T->size=0;
    return T;
}

void table_put(Table *T,const char *key,int value){
    int h=getHash(key,T->buckets);
    if(T->list[h]==NULL){
        T->list[h]=makeNode(key,value);
        T->size++;
        return;
    }
    Node *cur=T->list[h];
    while(cur->nxt!=NULL){
        if(strcmp(cur->k,key)==0){ cur->v=value; return; }
        cur=cur->nxt;
    }
    cur->nxt=makeNode(key,value);
    T->size++;
}

bool table_get(const Table *T,const char *key,int *found){
    Node *cur=T->list[getHash(key,T->buckets)];
    while(cur!=NULL){
        if(strcmp(cur->k,key)==0){ *found=cur->v; return true; }
        cur=cur->nxt;
    }
    return false;
}

bool table_remove(Table *T,const char *key){
    int h=getHash(key,T->buckets);
    Node *cur=T->list[h],*last=NULL;
    while(cur!=NULL && strcmp(cur->k,key)!=0){ last=cur; cur=cur->nxt; }
    if(cur==NULL) return false;
    if(last) last->nxt=cur->nxt; else T->list[h]=cur->nxt;
    killNode(cur);
    T->size--;
    return true;
}

size_t table_size(const Table *T){ return T->size; }

void table_free(Table *T){
    for(int i=0;i<T->buckets;i++){
        Node *cur=T->list[i];
        while(cur!=NULL){ Node *t=cur->nxt; killNode(cur); cur=t; }
    }
    free(T->list);
    free(T);
}
