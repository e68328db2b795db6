# The networks of both papers. `kith fetch` downloads them; some are for non-commercial use only.
datasets:
  - name: ppi  # von Mering et al. 2002. Terms: not stated
    path: ppi.txt
    url: https://raw.githubusercontent.com/muhanzhang/SEAL/ca1f019a15fb0c21796042165b4e6bee73981dd3/MATLAB/data/raw_data/Yeast.txt
    sha256: a4c68da26c7692535735d1fdd5557550ce11ce11cb71afa00448111b8bc51b5d
  - name: ns  # Newman 2006. Terms: not stated
    path: ns.txt
    url: https://raw.githubusercontent.com/muhanzhang/SEAL/ca1f019a15fb0c21796042165b4e6bee73981dd3/MATLAB/data/raw_data/NS.txt
    sha256: 2521bdae0f66bab156e82daaf1db7775cef75e7244c2bde4023adc7fa2081c23
  - name: grid  # Watts & Strogatz 1998. Terms: CC BY-SA 2.0 DE (KONECT)
    path: out.opsahl-powergrid
    url: https://raw.githubusercontent.com/whxhx/Link-Prediction-Methods/5b2d663894ff0ccfe98fa06f3c365abb3512c245/datasets/original%20data/infrastructure/powergrid/out.opsahl-powergrid
    sha256: 24a5faf3ffb00aa3fa21cdb5d5bf5abafdf785ab98b5f4f33ea798046831149d
  - name: int  # Spring et al. 2004. Terms: not stated
    path: router.txt
    url: https://raw.githubusercontent.com/muhanzhang/SEAL/ca1f019a15fb0c21796042165b4e6bee73981dd3/MATLAB/data/raw_data/Router.txt
    sha256: f4f776efc88b0de5ce5358b17a7d1718445ae0dc99f42de8d33302d27e0883b5
  - name: pb  # Adamic & Glance 2005. Terms: not stated
    path: pb.txt
    url: https://raw.githubusercontent.com/muhanzhang/SEAL/ca1f019a15fb0c21796042165b4e6bee73981dd3/MATLAB/data/raw_data/PB.txt
    sha256: 6bce5de253c734604fe3395eb01ef02fad358314a4c67afdb628eac974e8a653
  - name: yeast  # Bu et al. 2003. Terms: CC BY-NC-SA 2.5 (Pajek data sets)
    path: Yeast.zip
    member: YeastS.net
    url: https://raw.githubusercontent.com/bavla/Nets/7ec138b740b86f4455687eabfc51ba949b5346cf/data/Pajek/bio/Yeast/Yeast.zip
    sha256: 3ceea4b13fb907e8c346c2fe76f7ec559af977e3b5e5acaaa96f4a19bc5dfb5b
  - name: fb  # McAuley & Leskovec 2012. Terms: not stated
    path: facebook.txt
    url: https://raw.githubusercontent.com/muhanzhang/SEAL/ca1f019a15fb0c21796042165b4e6bee73981dd3/MATLAB/data/raw_data/facebook.txt
    sha256: f41c026ed8af3cc3359f1ca5573d0605fb09ae0eefa34544b820fd8c6e2ef296
  - name: hss  # Kunegis 2013. Terms: CC BY-SA 2.0 DE (KONECT)
    path: out.petster-friendships-hamster-uniq
    url: https://raw.githubusercontent.com/michaelFarrier/HamsterSTER-Analysis/36c0017c40c4005d305bbb9ee4a550a4ca6d0318/out.petster-friendships-hamster-uniq
    sha256: ea646a25109065ec345a55ae2e8e71c1564eabaa5924b9ef9aee51739520390d
  - name: grqc  # Leskovec, Kleinberg & Faloutsos 2007. Terms: not stated
    path: CA-GrQc.txt
    url: https://raw.githubusercontent.com/whxhx/Link-Prediction-Methods/5b2d663894ff0ccfe98fa06f3c365abb3512c245/datasets/original%20data/coauthorship/CA-GrQc.txt
    sha256: c15eac6b605bd5012e7b801ef003e3da10e32600cb16d6a18371ebe5ab5f9b03
  - name: as  # Leskovec, Kleinberg & Faloutsos 2007. Terms: CC BY-SA 2.0 DE (KONECT)
    path: out.as20000102
    url: https://raw.githubusercontent.com/whxhx/Link-Prediction-Methods/5b2d663894ff0ccfe98fa06f3c365abb3512c245/datasets/original%20data/computer/route/out.as20000102
    sha256: a872a37799f49b519107936a9e659542e5b737803f0688d41f2ba1a20aa16b12
  - name: er  # Šubelj & Bajec 2011. Terms: CC BY-SA 2.0 DE (KONECT)
    path: out.subelj_euroroad_euroroad
    url: https://raw.githubusercontent.com/whxhx/Link-Prediction-Methods/5b2d663894ff0ccfe98fa06f3c365abb3512c245/datasets/original%20data/infrastructure/euroroad/out.subelj_euroroad_euroroad
    sha256: 3eec48bf20e1389eda5dbac8c7087bf9ded7f47f8151f4c69d910a69f800fa13
  - name: usair  # Batagelj & Mrvar. Terms: CC BY-NC-SA 2.5 (Pajek data sets)
    path: USAir97.net
    url: https://raw.githubusercontent.com/bavla/Nets/7ec138b740b86f4455687eabfc51ba949b5346cf/data/Pajek/mix/USAir97.net
    sha256: 1bba9ac716f00e4ed5ca11ba0693b30d6c766acfc41d23e284f413dcde0b2a0b
  - name: food  # Ulanowicz et al.. Terms: CC BY-NC-SA 2.5 (Pajek data sets)
    path: baywet.paj
    url: https://raw.githubusercontent.com/bavla/Nets/7ec138b740b86f4455687eabfc51ba949b5346cf/data/Pajek/bio/FoodWeb/baywet.paj
    sha256: a658aa2473dfd9cad0c426c44f6e1ded4777c53874c9c310b79dfe6266253053
  - name: jazz  # Gleiser & Danon 2003. Terms: CC BY-SA 2.0 DE (KONECT)
    path: out.arenas-jazz
    url: https://raw.githubusercontent.com/whxhx/Link-Prediction-Methods/5b2d663894ff0ccfe98fa06f3c365abb3512c245/datasets/original%20data/humanreal/jazz/out.arenas-jazz
    sha256: 48fa9290c6753b2de05c1c086d802e41c247a10950e6bf70e4e0c100d35c6aca
  - name: email  # Guimerà et al. 2003. Terms: not stated
    path: out.arenas-email
    url: https://raw.githubusercontent.com/sanketjoshi4/network-science-complex-contagion/d7aa4f98a8785676512eaa7ee84895867fec256f/out.arenas-email
    sha256: 1b15191fed1e3eb923e5032a1fe078485c3ee6f70ef88e3645bbcdcdbc9cec22
  - name: slavko  # Blagus, Šubelj & Bajec 2012. Terms: not stated
    path: slavko.net
    url: https://raw.githubusercontent.com/sanketjoshi4/network-science-complex-contagion/d7aa4f98a8785676512eaa7ee84895867fec256f/slavko.net
    sha256: 520e27861706168d442ebc04026dbe31d6668a4e68bc20518afa86722479579f
  - name: ucsocial  # Opsahl & Panzarasa 2009. Terms: not stated
    path: CollegeMsg.txt
    url: https://raw.githubusercontent.com/wyd1502/DGNN/7eca3e8e901a5902cd790b575d9eb899dfd12841/data/CollegeMsg.txt
    sha256: e00ba2415373dee52c00616065bcceaa4750e78de60d1855c76470600f10740f
  - name: infec  # Isella et al. 2011. Terms: CC BY-SA 2.0 DE (KONECT)
    path: out.sociopatterns-infectious
    url: https://raw.githubusercontent.com/whxhx/Link-Prediction-Methods/5b2d663894ff0ccfe98fa06f3c365abb3512c245/datasets/original%20data/humanreal/infectious/out.sociopatterns-infectious
    sha256: b9cc9b0cb6ec4e757f0f98bde4ceb106b4e43060e27dfbc0f842829c06720132
  - name: eurosis  # EuroSiS web mapping study (Gephi samples). Terms: not stated
    path: eurosis.gexf
    url: https://raw.githubusercontent.com/deeprnd/racemejs/27b3940818663778172dc9800099415c76e844ae/datasets/EuroSiS%20Generale%20Pays.gexf
    sha256: 870187a0a816401d2a36514b99c86c49eff60631f72bb0b95e741a5fa011749f
  - name: ce  # White et al. 1986. Terms: not stated
    path: celegans.txt
    url: https://raw.githubusercontent.com/muhanzhang/SEAL/ca1f019a15fb0c21796042165b4e6bee73981dd3/MATLAB/data/raw_data/Celegans.txt
    sha256: 386a62a23faea46584188a05e190010cd7b317021dfe3e2948fe0fb8411a7ca9
