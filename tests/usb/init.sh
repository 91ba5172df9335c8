#!/busybox sh
# The guest's first process. It runs the host's programs, from the host's files, read-only.
# Each line on the console names a script in the shared folder, which is run in the background.
/busybox --install -s /bin
export PATH=/bin
for module in /modules/*; do
    insmod "$module"
done

mount -t 9p -o trans=virtio,ro,msize=512000,cache=loose host /host
mount -t devtmpfs dev /host/dev
mount -t proc proc /host/proc
mount -t sysfs sys /host/sys
mount -t devtmpfs dev /dev
mount -t 9p -o trans=virtio,msize=512000 shared /host/mnt

cd /host/mnt || exit
touch booted
while read -r job; do
    # The shell ignores Ctrl-C in background jobs, so tests stop a program with SIGTERM.
    (
        chroot /host /bin/sh "/mnt/$job.sh" >"$job.out" 2>"$job.err" </dev/null
        echo $? >"$job.status"
    ) &
done
