fn main() -> std::process::ExitCode {
    nimgrade::run_cli()
}
