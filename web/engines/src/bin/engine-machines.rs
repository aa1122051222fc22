fn main() {
    lockstep_engines::serve(lockstep_core::engines::MACHINES);
}
