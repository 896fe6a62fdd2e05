use rewind::{Config, History, Span, Time};

#[test]
fn lists_come_back() {
    let mut v: Vec<(f32, String, Vec<u16>)> = vec![];
    let mut h = History::new(Config::default().length(Span::ticks(300)), &v);
    let mut all = vec![v.clone()];
    for i in 0..1000u32 {
        if i % 3 == 0 { v.push((0.0, format!("{i}"), vec![])); }
        if i % 7 == 0 { v.remove(v.len() / 2); }
        for (k, e) in v.iter_mut().enumerate() { if (k as u32 + i / 50) % 3 == 0 { e.0 += 0.1; if i % 5 == 0 { e.2.push(i as u16) } } }
        h.record(&v); all.push(v.clone());
    }
    for t in (700..=1000).rev().chain((0..300).map(|i| 700 + i * 77 % 300)) {
        h.seek(Time::at_tick(t), &mut v);
        assert_eq!(v, all[t as usize]);
    }
}
