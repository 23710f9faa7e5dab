use layout_dsl::prelude::*;

fn main() {
    let _ = layout!(linear(a(),b(),c(),d(),e(),f(),g(),h(),i(),j(),k(),l(),m(),n(),p(),q(),r()));
}
