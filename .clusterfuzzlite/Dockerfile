FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
ADD https://apt.llvm.org/llvm-snapshot.gpg.key /etc/apt/trusted.gpg.d/llvm.asc
RUN chmod a+r /etc/apt/trusted.gpg.d/llvm.asc \
 && echo 'deb https://apt.llvm.org/noble/ llvm-toolchain-noble-22 main' >/etc/apt/sources.list.d/llvm.list \
 && apt-get update \
 && apt-get install -y --no-install-recommends \
    g++ libmlir-22-dev libmpfr-dev libz3-dev llvm-22-dev llvm-22-tools mlir-22-tools ninja-build python3
COPY . $SRC/mlir-plumb
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/mlir-plumb
