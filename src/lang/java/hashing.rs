//! Tells whether the order of a program's sets and maps may differ from one JVM to the next, whatever the seed.

use std::collections::BTreeSet;

use super::classfile::{ClassFile, MemberReference};

/// Each is in the order of its keys' hash codes.
const HASHED: [&str; 5] = [
    "java/util/HashMap",
    "java/util/HashSet",
    "java/util/Hashtable",
    "java/util/WeakHashMap",
    "java/util/concurrent/ConcurrentHashMap",
];
const COLLECTORS: &str = "java/util/stream/Collectors";

pub fn may_vary(classes: &[&ClassFile]) -> bool {
    let used: Vec<MemberReference<'_>> =
        classes.iter().flat_map(|class| class.pool.references()).map(|(_, used)| used).collect();
    if used.iter().any(is_shuffled) {
        return true;
    }

    // The JVM makes up the hash code of an object whose class has none, and that of an enum constant.
    let made: BTreeSet<String> =
        used.iter().filter(|used| used.name == "<init>").map(|used| used.class.replace('/', ".")).collect();
    let has_hash_code =
        |class: &ClassFile| class.methods.iter().any(|method| class.pool.text(method.name) == "hashCode");
    let has_made_up_codes = classes.iter().any(|class| made.contains(&class.name()) && !has_hash_code(class));
    used.iter().any(|used| (used.class, used.name) == ("java/lang/Object", "hashCode"))
        || (has_made_up_codes && used.iter().any(is_hashed))
}

/// The JDK gives its unmodifiable sets and maps a new order at each start.
fn is_shuffled(used: &MemberReference<'_>) -> bool {
    matches!(
        (used.class, used.name),
        ("java/util/Set" | "java/util/Map", "of" | "ofEntries" | "copyOf")
            | (COLLECTORS, "toUnmodifiableSet" | "toUnmodifiableMap")
            | ("java/util/IdentityHashMap", _)
    )
}

fn is_hashed(used: &MemberReference<'_>) -> bool {
    HASHED.contains(&used.class) || matches!((used.class, used.name), (COLLECTORS, "toSet" | "toMap" | "groupingBy"))
}
