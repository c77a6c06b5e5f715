package nimgrade;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs tests with JUnit 4. */
final class Junit4 extends RunListener {
    private String status;
    private Throwable failure;

    private static final class Unskipped extends Filter {
        @Override
        public boolean shouldRun(Description part) {
            return part.isTest() ? !Report.SKIP.contains(name(part)) : part.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return "those that have not run";
        }
    }

    static void run(List<Class<?>> classes) {
        JUnitCore core = new JUnitCore();
        core.addListener(new Junit4());
        Filter filter = new Unskipped();
        for (Class<?> owner : classes) {
            String name = owner.getName().replace('$', '.');
            if (!hasTests(owner) || Report.SKIP.contains(name)) {
                continue;
            }
            Report.begin(name, false);
            Request request = Request.aClass(owner);
            if (filter.shouldRun(request.getRunner().getDescription())) {
                core.run(request.filterWith(filter));
            }
            Report.end(name, false, "passed", null);
        }
    }

    private static boolean hasTests(Class<?> owner) {
        boolean has = owner.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(owner);
        for (Method method : owner.getMethods()) {
            has |= method.isAnnotationPresent(Test.class);
        }
        return has && !Modifier.isAbstract(owner.getModifiers());
    }

    private static String name(Description part) {
        String owner = part.getClassName().replace('$', '.');
        return isTest(part) ? owner + "." + part.getMethodName().replace('\n', ' ') : owner;
    }

    /** JUnit reports a class that it cannot run as a test of this name. */
    private static boolean isTest(Description part) {
        return part.getMethodName() != null && !part.getMethodName().equals("initializationError");
    }

    @Override
    public void testStarted(Description test) {
        status = "passed";
        failure = null;
        if (isTest(test)) {
            Report.begin(name(test), true);
        }
    }

    @Override
    public void testFailure(Failure failed) {
        if (!isTest(failed.getDescription())) {
            Report.end(name(failed.getDescription()), false, "crashed", failed.getException());
        } else if (failure == null) {
            failure = failed.getException();
        }
    }

    @Override
    public void testAssumptionFailure(Failure failed) {
        status = "skipped";
    }

    @Override
    public void testFinished(Description test) {
        if (isTest(test)) {
            Report.end(name(test), true, status, failure);
        }
    }
}
