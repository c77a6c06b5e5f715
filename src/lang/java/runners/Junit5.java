package nimgrade;

import java.util.List;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests with JUnit 5. As an extension it can leave out one set of a test's parameters, which a filter cannot. */
public final class Junit5 implements TestExecutionListener, ExecutionCondition {
    public Junit5() {}

    static void run(List<Class<?>> classes) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        for (Class<?> owner : classes) {
            request.selectors(DiscoverySelectors.selectClass(owner));
        }
        LauncherFactory.create().execute(request.build(), new Junit5());
    }

    /** Such as `CardTest.topsUp[2]`. */
    private static String name(String uniqueId) {
        StringBuilder name = new StringBuilder();
        for (UniqueId.Segment segment : UniqueId.parse(uniqueId).getSegments()) {
            String value = segment.getValue().replaceFirst("\\(.*", "").replace('$', '.');
            if (value.startsWith("#")) {
                name.append('[').append(value.substring(1)).append(']');
            } else if (!segment.getType().equals("engine")) {
                name.append(name.length() == 0 ? "" : ".").append(value);
            }
        }
        return name.toString();
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        boolean isSkipped = Report.SKIP.contains(name(context.getUniqueId()));
        return isSkipped ? ConditionEvaluationResult.disabled("it has run") : ConditionEvaluationResult.enabled("it is to run");
    }

    @Override
    public void executionStarted(TestIdentifier part) {
        if (part.getParentId().isPresent()) {
            Report.begin(name(part.getUniqueId()), part.isTest());
        }
    }

    @Override
    public void executionFinished(TestIdentifier part, TestExecutionResult result) {
        boolean isAborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
        Throwable failure = isAborted ? null : result.getThrowable().orElse(null);
        if (part.getParentId().isPresent() || failure != null) {
            Report.end(name(part.getUniqueId()), part.isTest(), isAborted ? "skipped" : "passed", failure);
        }
    }
}
