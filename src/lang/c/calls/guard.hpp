// Tells harness.c of any exception that a call of C++ throws, with all the classes that it is of.
static void nimgrade_put_classes(const std::type_info *type) {
    const std::type_info *classes[16];
    int count = 0;
    while (type && count < 16) {
        const abi::__si_class_type_info *child = dynamic_cast<const abi::__si_class_type_info *>(type);
        classes[count++] = type;
        type = child ? child->__base_type : 0;
    }
    nimgrade_put_head('L', count);
    for (int at = 0; at < count; at++) {
        nimgrade_put_text(abi::__cxa_demangle(classes[at]->name(), 0, 0, 0));
    }
}

static void nimgrade_put_exception(const char *message) {
    nimgrade_begin_exception();
    nimgrade_put_head('U', 2);
    nimgrade_put_classes(abi::__cxa_current_exception_type());
    nimgrade_put_text(message);
}

void nimgrade_call(int nimgrade_member, const nimgrade_value *nimgrade_given, void *nimgrade_self) {
    try {
        nimgrade_dispatch(nimgrade_member, nimgrade_given, nimgrade_self);
    } catch (const std::exception &nimgrade_error) {
        nimgrade_put_exception(nimgrade_error.what());
    } catch (...) {
        nimgrade_put_exception("");
    }
}
