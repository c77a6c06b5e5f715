package nimgrade;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;

/** Lambdas that a lab passes, and those that a call returns. lambdas.rs writes the class that holds the former. */
final class Functions {
    static ClassLoader loader;

    private Functions() {}

    static final class Source {
        private final String text;

        Source(String text) {
            this.text = text;
        }

        /** As whichever interface the parameter has. */
        Object as(Class<?> type) {
            MethodHandle body = body();
            if (type.getClassLoader() == null) {
                return MethodHandleProxies.asInterfaceInstance(type, body);
            }
            // The library's way takes only public interfaces, and a student's own need not be one.
            InvocationHandler handler = (proxy, method, arguments) -> {
                Class<?> owner = method.getDeclaringClass();
                if (owner == Object.class) {
                    return method.invoke(this, arguments);
                }
                MethodHandle target = method.isDefault()
                        ? MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).unreflectSpecial(method, owner).bindTo(proxy)
                        : body.asType(MethodType.methodType(method.getReturnType(), method.getParameterTypes()));
                return target.invokeWithArguments(arguments);
            };
            return Proxy.newProxyInstance(loader, new Class<?>[] {type}, handler);
        }

        private MethodHandle body() {
            try {
                Object lambda = Class.forName("NimgradeLambdas", true, loader).getMethod("of", String.class).invoke(null, text);
                return MethodHandles.lookup().unreflect(lambda.getClass().getInterfaces()[0].getMethods()[0]).bindTo(lambda);
            } catch (ReflectiveOperationException unknown) {
                throw new IllegalArgumentException("the lab has no function " + text, unknown);
            }
        }
    }

    /** Calls a method of a result once with each list of arguments, and gives the last answer. */
    static Object apply(Object result, Type type, String name, List<?> calls) throws ReflectiveOperationException {
        Object answer = null;
        for (Object call : calls) {
            Object[] arguments = ((List<?>) call).toArray();
            Method method = Arrays.stream(Arguments.raw(type).getMethods())
                    .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
                    .findFirst()
                    .orElseThrow(() -> new NoSuchMethodException(name));
            for (int index = 0; index < arguments.length; index++) {
                Type taken = method.getGenericParameterTypes()[index];
                int variable = Arrays.asList(Arguments.raw(type).getTypeParameters()).indexOf(taken);
                arguments[index] = Arguments.convert(arguments[index], variable < 0 ? taken : Arguments.argument(type, variable));
            }
            method.trySetAccessible();
            answer = method.invoke(result, arguments);
        }
        return answer;
    }
}
