/* What the generated calls and harness.c know of each other. It includes nothing, so it hides no name of the student's. */
#ifdef __cplusplus
extern "C" {
#endif
/* A value from the wire. A lone value is its own one item. */
typedef struct nimgrade_value {
    char tag;
    long long integer;
    double real;
    const char *text;
    long count;
    const struct nimgrade_value *items;
} nimgrade_value;

void *nimgrade_object(const nimgrade_value *value);
void *nimgrade_block(const nimgrade_value *value, long count, unsigned long item_size);
char *nimgrade_text(const nimgrade_value *value, long room);
void nimgrade_copy_text(const nimgrade_value *value, char *into, long room);
void nimgrade_take_back(const nimgrade_value *value, void *block, unsigned long item_size);
void nimgrade_forget(void *block);

void nimgrade_put_tag(char tag);
void nimgrade_put_head(char tag, long count);
void nimgrade_put_truth(int truth);
void nimgrade_put_integer(long long number);
void nimgrade_put_real(double number);
void nimgrade_put_bytes(const char *bytes, long count);
void nimgrade_put_text(const char *text);
/* False if the lab does not keep it. */
int nimgrade_put_object(const void *object);
void nimgrade_drop_object(void);
void nimgrade_begin_exception(void);

void nimgrade_call(int member, const nimgrade_value *nimgrade_given, void *nimgrade_self);
#ifdef __cplusplus
}
#endif
