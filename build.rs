//! Gives the Windows program its icon, and the name that the system shows for it.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("assets/icon.ico");
        resources.set("FileDescription", "Lifelapse").set("ProductName", "Lifelapse");
        // A failure is only a warning: not every toolchain has a resource compiler, and the game
        // runs just as well without an icon.
        if let Err(error) = resources.compile() {
            println!("cargo::warning=the program gets no icon: {error}");
        }
    }
}
