fn main() -> std::process::ExitCode {
    ftpbem::cli::ftpbem()
}
