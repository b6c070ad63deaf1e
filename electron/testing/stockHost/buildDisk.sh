#!/bin/bash
# Makes the disk of a Debian host with Docker and sshd, as root: buildDisk.sh OUT MIRROR NODE_FOLDER MYSQL_FOLDER PASSWORD
# No image can be pulled there, so /images gets small stand-ins, which the host imports at its first start.
set -euo pipefail
out=$1 mirror=$2 node=$3 mysql=$4 password=$5
work=$(mktemp -d "$out/work-XXXX")
root=$work/root
trap 'rm -rf --one-file-system "$work"' EXIT

apt-config dump Acquire >"$work/apt.conf"
mmdebstrap --variant=minbase --aptopt="$work/apt.conf" --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
  --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' --dpkgopt=force-unsafe-io \
  --include=linux-image-cloud-amd64,tiny-initramfs,systemd-sysv,udev,openssh-server,curl \
  --include=docker.io,docker-cli,docker-compose,apparmor,iptables,nginx,php-cli,php-mysql,php-apcu \
  trixie "$root" "$mirror"

# The kernel finds its disk with these modules alone, which spares the emulator a large first file system.
chroot "$root" mktirfs -o /boot/small.img -m no -M no --include-modules=virtio_pci,virtio_blk,ext4 "$(ls "$root/lib/modules")"
cp "$root"/boot/vmlinuz-* "$out/kernel"
cp "$root/boot/small.img" "$out/initrd"

echo "root:$password" | chroot "$root" chpasswd --crypt-method SHA512
printf 'PermitRootLogin yes\nLoginGraceTime 0\n' >"$root/etc/ssh/sshd_config.d/root.conf"
echo shop >"$root/etc/hostname"
echo '127.0.0.1 localhost shop' >"$root/etc/hosts"
printf '[Match]\nName=e*\n[Network]\nDHCP=ipv4\n' >"$root/etc/systemd/network/wired.network"
# Docker would otherwise ask public resolvers for the names that it does not know.
echo 'nameserver 127.0.0.1' >"$root/etc/resolv.conf"
mkdir -p "$root/etc/docker"
echo '{ "dns": ["127.0.0.1"] }' >"$root/etc/docker/daemon.json"
echo 'DefaultTimeoutStartSec=20min' >>"$root/etc/systemd/system.conf"
chroot "$root" systemctl enable systemd-networkd
chroot "$root" systemctl mask nginx apparmor systemd-networkd-wait-online timers.target getty.target e2scrub_reap

# add IMAGE FILE...: copies files of the host into an image, with the libraries that they load.
add() {
  local image=$work/$1
  shift
  mkdir -p "$image"/{etc,usr/{bin,sbin,lib,lib64},var} && mkdir -p -m 1777 "$image"/{tmp,var/tmp}
  for name in bin sbin lib lib64; do ln -sfn "usr/$name" "$image/$name"; done
  for file in "$@" $(chroot "$root" ldd "$@" 2>/dev/null | grep -Po '\s\K/\S+' | sort -u); do
    mkdir -p "$image$(dirname "$file")"
    chroot "$root" cat "$file" >"$image$file"
    chmod 755 "$image$file"
  done
}

# add_from_conda IMAGE FOLDER PROGRAM: the same for a conda-forge program, which goes to /usr/local.
add_from_conda() {
  install -D "$2/bin/$3" "$work/$1/usr/local/bin/$3"
  ldd "$2/bin/$3" | grep -F "$2/" | awk '{ print $1 }' | while read -r name; do
    install -D "$2/lib/$name" "$work/$1/usr/local/lib/$name"
  done
}

in_root() { chroot "$root" sh -c "echo $1"; }
for image in node mysql web; do
  add $image /etc/{passwd,group} /usr/bin/{sh,env,chmod,ln} /usr/lib/x86_64-linux-gnu/lib{m.so.6,dl.so.2,rt.so.1,pthread.so.0,resolv.so.2}
done
add_from_conda node "$node" node
add_from_conda mysql "$mysql" mysqld
add web /usr/bin/php /usr/sbin/nginx $(in_root '/usr/lib/php/*/mysqlnd.so /usr/lib/php/*/mysqli.so /usr/lib/php/*/apcu.so /usr/share/zoneinfo/UTC')
mkdir -p "$work"/web/var/{lib,log}/nginx "$work/web/run" "$root/images"
for image in node mysql web; do tar -cf "$root/images/$image.tar" -C "$work/$image" .; done

mke2fs -q -t ext4 -O ^has_journal -d "$root" "$out/disk.raw" 4G
chown --reference="$out" "$out"/{kernel,initrd,disk.raw}
