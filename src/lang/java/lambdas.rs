//! The class that holds the lambdas which a lab passes. `host/Functions.java` fits each to the parameter that takes it.

pub const FILE: &str = "NimgradeLambdas.java";

/// Each lambda gets two interfaces with its own parameters, and the compiler chooses the one that gives a value, if it can.
pub fn source(lambdas: &[String]) -> String {
    let (mut members, mut cases) = (String::new(), String::new());
    for (number, lambda) in lambdas.iter().enumerate() {
        let parameters = lambda.split("->").next().unwrap_or("");
        for (kind, result) in [("Gives", "Object"), ("Does", "void")] {
            members += &format!("public interface {kind}{number} {{ {result} call{parameters}; }}\n");
            members += &format!("static Object keep{number}({kind}{number} it) {{ return it; }}\n");
        }
        cases += &format!("case {}: return keep{number}({lambda});\n", serde_json::Value::from(lambda.as_str()));
    }
    format!(
        "import java.util.*;\npublic class NimgradeLambdas {{\n{members}public static Object of(String nimgradeText) {{\nswitch (nimgradeText) {{\n{cases}default: throw new IllegalArgumentException();\n}}\n}}\n}}\n"
    )
}
