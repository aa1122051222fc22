fn main() {
    lockstep_engines::serve(lockstep_core::engines::PARALLEL);
}
