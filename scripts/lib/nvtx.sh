# NVIDIA's NVTX headers, for the programs that the tests and benchmarks record. Building Fermata
# itself never needs them.

nvtx_prefix=$root/build/nvtx

# Prints the folder that holds nvtx3/.
find_nvtx() {
    local nvcc folder
    nvcc=$(command -v nvcc || true)
    for folder in "${FERMATA_NVTX_INCLUDE:-}" "${CUDA_HOME:-}/include" "${CUDA_PATH:-}/include" \
        "${nvcc%/bin/nvcc}/include" /usr/local/cuda/include /usr/include \
        "$nvtx_prefix"/targets/*/include; do
        if [[ -f $folder/nvtx3/nvToolsExt.h ]]; then
            realpath "$folder"
            return
        fi
    done
    return 1
}

# Sets nvtx_include, to nothing when the headers are not to be had.
get_nvtx() {
    nvtx_include=$(find_nvtx || { install_from_conda "$nvtx_prefix" cuda-nvtx-dev && find_nvtx; }) && return
    say "There are no NVTX headers. Install a CUDA toolkit or micromamba, or name the folder that"
    say "holds nvtx3/ in FERMATA_NVTX_INCLUDE."
}
